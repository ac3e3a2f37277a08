package clinic

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"pedal/internal/safefile"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/edits"
	"pedal/world/town/importer"
	"pedal/world/town/scenery/export"
)

// DescribeTown counts and lists what a town holds.
func DescribeTown(ctx context.Context, path string) (TownInfo, error) {
	t, err := openTown(ctx, path, importer.Options{})
	if err != nil {
		return TownInfo{}, err
	}
	return describeTown(t), nil
}

// ExportTownOptions say which town to export, and where.
type ExportTownOptions struct {
	Town    string
	Patient PatientOptions // whose landmarks to include; no Code for none
	Output  string         // its ending chooses the format
}

// townFormats write a town for other programs, by the ending of the file's name.
var townFormats = map[string]func(context.Context, io.Writer, edits.Edited) error{
	".geojson": writeGeoJSON,
	".json":    writeGeoJSON,
	".glb": func(ctx context.Context, w io.Writer, t edits.Edited) error {
		return export.GLB(ctx, w, t.Town, t.Dressing)
	},
}

func writeGeoJSON(_ context.Context, w io.Writer, t edits.Edited) error { return t.WriteGeoJSON(w) }

// ExportTown writes a town in a format that other programs read.
func ExportTown(ctx context.Context, o ExportTownOptions) (TownInfo, error) {
	write, known := townFormats[strings.ToLower(filepath.Ext(o.Output))]
	if !known {
		return TownInfo{}, fmt.Errorf("cannot tell a format from the name %s: end it with one of %s", o.Output, strings.Join(slices.Sorted(maps.Keys(townFormats)), ", "))
	}
	if err := keepSource(o.Town, o.Output); err != nil {
		return TownInfo{}, err
	}
	t, err := OpenPatientTown(o.Town, o.Patient)
	if err != nil {
		return TownInfo{}, err
	}
	return saveTown(t.Town, o.Output, func(w io.Writer) error { return write(ctx, w, t) })
}

func saveTown(t *town.Town, path string, write func(io.Writer) error) (TownInfo, error) {
	if err := safefile.Write(path, write); err != nil {
		return TownInfo{}, err
	}
	info := describeTown(t)
	info.File = path
	return info, nil
}

// keepSource refuses to write over the file that is being read.
func keepSource(source, output string) error {
	from, fromErr := os.Stat(source)
	to, toErr := os.Stat(output)
	if fromErr == nil && toErr == nil && os.SameFile(from, to) {
		return fmt.Errorf("%s would replace the file that it is made from: give another name with -o", output)
	}
	return nil
}

// stem is a file's name without its folder and its endings.
func stem(path string) string {
	name := filepath.Base(path)
	for slices.Contains([]string{".gz", ".bz2", ".pbf", ".osm", ".xml", ".json", ".overpass", ".town"}, strings.ToLower(filepath.Ext(name))) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return cmp.Or(name, "map")
}

// TownInfo describes a town.
type TownInfo struct {
	Name      string        `json:"name"`
	File      string        `json:"file,omitempty"` // the one that was written
	Credit    string        `json:"credit,omitempty"`
	Digest    string        `json:"digest"`
	Centre    [2]float64    `json:"centre"`
	AreaKm2   float64       `json:"area_km2"`
	Traffic   string        `json:"traffic"`
	Buildings int           `json:"buildings"`
	StreetsKm float64       `json:"streets_km"`
	Junctions int           `json:"junctions"`
	Places    []TownPlace   `json:"places"`
	Warnings  []TownWarning `json:"warnings"`
	Bare      bool          `json:"bare,omitempty"` // many of its streets have no houses
	// Changes are the closed streets and opened paths that an import found waiting.
	Changes []StreetChange `json:"changes,omitempty"`
}

// TownPlace is a named place or an address.
type TownPlace struct {
	Name      string     `json:"name"`
	Kind      string     `json:"kind"`
	At        [2]float64 `json:"at"`
	Address   string     `json:"address,omitempty"`
	Reachable bool       `json:"reachable"`
}

// TownWarning counts one kind of flaw in the map.
type TownWarning struct {
	Kind    string  `json:"kind"`
	Count   int     `json:"count"`
	Example town.ID `json:"example,omitempty"`
}

func describeTown(t *town.Town) TownInfo {
	kilo := func(metres float64) float64 { return math.Round(metres) / 1000 }
	size := t.Mapped.Size()
	info := TownInfo{
		Name: t.Name, Credit: t.Credit, Digest: t.Digest(), Centre: t.Projection.Centre.GeoJSON(), AreaKm2: kilo(size.X * size.Z / 1000),
		Traffic: string(importer.KeepRight), Junctions: len(t.Network.Junctions), Places: []TownPlace{}, Warnings: []TownWarning{},
		Bare: edits.Bare(t),
	}
	if t.LeftHand {
		info.Traffic = string(importer.KeepLeft)
	}
	for i, b := range t.Buildings {
		if !b.Part && (i == 0 || b.ID != t.Buildings[i-1].ID) {
			info.Buildings++
		}
	}
	metres := 0.0
	for _, e := range t.Network.Edges {
		if e.Way >= 0 && e.Kind != route.Beside {
			metres += t.Network.Nodes[e.From].Dist(t.Network.Nodes[e.To])
		}
	}
	info.StreetsKm = kilo(metres)
	for _, p := range t.Places {
		info.Places = append(info.Places, TownPlace{p.Name, p.Kind, t.Projection.LatLon(p.At).GeoJSON(), p.Address(), p.Tied})
	}
	slices.SortStableFunc(info.Places, func(a, b TownPlace) int { return strings.Compare(a.Name, b.Name) })
	for _, w := range t.Warnings {
		info.Warnings = append(info.Warnings, TownWarning(w))
	}
	return info
}

// WriteText lists the named places, unless the job was to write a file, and then sums up.
func (info TownInfo) WriteText(w io.Writer) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	addresses := 0
	for _, p := range info.Places {
		if p.Kind == "address" {
			addresses++
		} else if info.File == "" {
			fmt.Fprintf(table, "%v\t%s\t%s\n", town.LatLon{Lat: p.At[1], Lon: p.At[0]}, strings.ReplaceAll(p.Kind, "_", " "), p.Name)
		}
	}
	table.Flush()
	if info.File == "" && addresses < len(info.Places) {
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "%s: %.2f km², %d buildings, %.1f km of streets, %d junctions, %d named places, %d addresses\n",
		info.Name, info.AreaKm2, info.Buildings, info.StreetsKm, info.Junctions, len(info.Places)-addresses, addresses)
	fmt.Fprintf(w, "Traffic keeps %s.\n", info.Traffic)
	for _, warning := range info.Warnings {
		fmt.Fprintf(w, "Warning: %s, %d", strings.ReplaceAll(warning.Kind, "_", " "), warning.Count)
		if warning.Example != "" {
			fmt.Fprintf(w, " (such as %s)", warning.Example)
		}
		fmt.Fprintln(w)
	}
	for _, change := range info.Changes {
		change.WriteText(w)
	}
	if info.Bare {
		fmt.Fprintln(w, "Many streets of this map have no houses: 'pedal landmark fill' lines them with plausible houses.")
	}
	if info.Credit != "" {
		fmt.Fprintln(w, "Map data", info.Credit)
	}
	if info.File != "" {
		fmt.Fprintln(w, "Wrote", info.File)
	}
}
