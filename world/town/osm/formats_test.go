package osm

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"
)

func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func read(t testing.TB, file []byte, o Options) *Map {
	t.Helper()
	m, err := Read(t.Context(), bytes.NewReader(file), o)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	w.Write(data)
	w.Close()
	return packed.Bytes()
}

// asJSON writes a map as Overpass does.
func asJSON(m *Map) []byte {
	type object = map[string]any
	var elements []object
	add := func(kind string, id int64, tags Tags, o object) {
		words := map[string]string{}
		for _, tag := range tags {
			words[tag.Key] = tag.Value
		}
		o["type"], o["id"], o["tags"] = kind, id, words
		elements = append(elements, o)
	}
	for _, w := range m.Ways {
		add("way", w.ID, w.Tags, object{"nodes": w.Nodes})
	}
	for _, r := range m.Relations {
		add("relation", r.ID, r.Tags, object{"members": []object{{"type": "way", "ref": r.Members[0].Way, "role": "outer"}}})
	}
	for _, n := range m.Nodes {
		add("node", n.ID, n.Tags, object{"lat": n.Lat, "lon": n.Lon})
	}
	b := m.Bounds[0]
	data, _ := json.Marshal(object{"elements": elements, "bounds": object{"minlat": b.South, "minlon": b.West, "maxlat": b.North, "maxlon": b.East}})
	return data
}

// proto is a Protocol Buffers message being written.
type proto []byte

func (p proto) number(field int, n uint64) proto {
	return binary.AppendUvarint(binary.AppendUvarint(p, uint64(field<<3)), n)
}

func (p proto) signed(field int, n int64) proto {
	return binary.AppendVarint(binary.AppendUvarint(p, uint64(field<<3)), n)
}

func (p proto) bytes(field int, data []byte) proto {
	return append(binary.AppendUvarint(binary.AppendUvarint(p, uint64(field<<3|2)), uint64(len(data))), data...)
}

func deltas(numbers ...int64) (list []byte) {
	last := int64(0)
	for _, n := range numbers {
		list, last = binary.AppendVarint(list, n-last), n
	}
	return list
}

// asPBF writes a map with dense nodes, its blocks packed or not.
func asPBF(m *Map, packed bool) []byte {
	table, count := proto{}.bytes(1, nil), byte(0)
	word := func(text string) byte {
		table, count = table.bytes(1, []byte(text)), count+1
		return count
	}
	tagged := func(id int64, tags Tags) proto {
		var keys, values []byte
		for _, tag := range tags {
			keys, values = append(keys, word(tag.Key)), append(values, word(tag.Value))
		}
		return proto{}.number(1, uint64(id)).bytes(2, keys).bytes(3, values)
	}
	units := func(degrees float64) int64 { return int64(math.Round(degrees * 1e7)) }
	var ids, lats, lons []int64
	var words []byte
	for _, n := range m.Nodes {
		ids, lats, lons = append(ids, n.ID), append(lats, units(n.Lat)), append(lons, units(n.Lon))
		for _, tag := range n.Tags {
			words = append(words, word(tag.Key), word(tag.Value))
		}
		words = append(words, 0)
	}
	group := proto{}.bytes(2, proto{}.bytes(1, deltas(ids...)).bytes(8, deltas(lats...)).bytes(9, deltas(lons...)).bytes(10, words))
	for _, w := range m.Ways {
		group = group.bytes(3, tagged(w.ID, w.Tags).bytes(8, deltas(w.Nodes...)))
	}
	for _, r := range m.Relations {
		group = group.bytes(4, tagged(r.ID, r.Tags).bytes(8, []byte{word("outer")}).bytes(9, deltas(r.Members[0].Way)).bytes(10, []byte{1}))
	}

	blob := func(kind string, content proto) []byte {
		body := proto{}.bytes(1, content)
		if packed {
			var data bytes.Buffer
			w := zlib.NewWriter(&data)
			w.Write(content)
			w.Close()
			body = proto{}.bytes(3, data.Bytes())
		}
		header := proto{}.bytes(1, []byte(kind)).number(3, uint64(len(body)))
		return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(header))), header, body)
	}
	b := m.Bounds[0]
	box := proto{}.signed(1, 100*units(b.West)).signed(2, 100*units(b.East)).signed(3, 100*units(b.North)).signed(4, 100*units(b.South))
	return append(blob("OSMHeader", proto{}.bytes(1, box)), blob("OSMData", proto{}.bytes(1, table).bytes(2, group))...)
}

// formats are one map in every format.
func formats(t testing.TB) map[string][]byte {
	xml := sample(t, "lane.osm")
	m := read(t, xml, Options{})
	return map[string][]byte{
		"XML": xml, "gzip": gzipped(xml), "bzip2": sample(t, "lane.osm.bz2"),
		"JSON": asJSON(m), "PBF": asPBF(m, true), "raw PBF": asPBF(m, false),
	}
}
