package osm

import (
	"context"
	"io"
)

// Select reads the objects of a region whose tags are wanted, whole, with the
// interpolation lines and street relations that they belong to. It holds nothing else.
func Select(ctx context.Context, file io.ReadSeeker, wanted func(Tags) bool) (*Map, error) {
	return cut(ctx, file, selection{wanted: wanted})
}

// Search finds the nodes and ways of a region whose tags are wanted, most of
// them at most, and holds nothing else. A way comes as its middle node, with
// the way's tags.
func Search(ctx context.Context, file io.ReadSeeker, wanted func(Tags) bool, most int) ([]Node, error) {
	var found store
	middles := map[int64]Tags{}
	takes := func(tags Tags) bool { return len(tags) > 0 && len(found.Nodes)+len(middles) < most && wanted(tags) }
	first := sink{into: &found,
		node: func(n Node) {
			if takes(n.Tags) {
				found.addNode(n)
			}
		},
		way: func(w Way) {
			if len(w.Nodes) > 0 && takes(w.Tags) {
				middles[w.Nodes[len(w.Nodes)/2]] = found.copyTags(w.Tags)
			}
		},
	}
	if err := first.scan(ctx, file, maxRegionBytes); err != nil || len(middles) == 0 {
		return found.Nodes, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	second := sink{into: &found, node: func(n Node) {
		if n.Tags = middles[n.ID]; n.Tags != nil {
			found.addNode(n)
		}
	}}
	err := second.scan(ctx, file, maxRegionBytes)
	return found.Nodes, err
}
