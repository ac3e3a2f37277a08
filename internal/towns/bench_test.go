package towns

import (
	"context"
	"path/filepath"
	"runtime"
	"testing"

	"pedal/internal/testenv"
)

func eachMap(b *testing.B, run func(b *testing.B, path string)) {
	for _, path := range testenv.Data(b, "osm/*-*") {
		b.Run(stem(path), func(b *testing.B) { run(b, path) })
	}
}

// BenchmarkOpenMap is what a ride pays to open a bare map.
func BenchmarkOpenMap(b *testing.B) {
	eachMap(b, func(b *testing.B, path string) {
		for b.Loop() {
			if _, err := Open(context.Background(), path); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkImportTown is all of 'town import'.
func BenchmarkImportTown(b *testing.B) {
	eachMap(b, func(b *testing.B, path string) {
		for b.Loop() {
			if _, err := Import(b.Context(), ImportOptions{Map: path, Destination: Destination{Output: filepath.Join(b.TempDir(), "a.town")}}); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkOpenTownFile also reports the heap that the open town holds.
func BenchmarkOpenTownFile(b *testing.B) {
	eachMap(b, func(b *testing.B, path string) {
		file := filepath.Join(b.TempDir(), "a.town")
		if _, err := Import(b.Context(), ImportOptions{Map: path, Destination: Destination{Output: file}}); err != nil {
			b.Fatal(err)
		}
		for b.Loop() {
			if _, err := Open(context.Background(), file); err != nil {
				b.Fatal(err)
			}
		}
		t, _ := Open(context.Background(), file)
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		runtime.KeepAlive(t)
		b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
	})
}
