package main

import (
	"strings"

	"github.com/spf13/cobra"

	"pedal/internal/clinic"
	"pedal/world/town"
	"pedal/world/town/importer"
)

func townCommand(g *globals) *cobra.Command {
	return group("town", "Make a town from a map, and look at what it holds",
		townImportCommand(g),
		townInfoCommand(g),
		townExportCommand(g),
		townPictureCommand(g), townStripCommand(g),
	)
}

// defaultRadius is in metres: a few minutes' ride in every direction.
const defaultRadius = 1000

func townImportCommand(g *globals) *cobra.Command {
	var (
		o               clinic.ImportTownOptions
		around, traffic string
		radius          float64
	)
	command := &cobra.Command{
		Use: "import MAP", Short: "Make a .town file from OpenStreetMap XML, PBF or Overpass JSON", Args: cobra.ExactArgs(1),
		Example: "  pedal town import map.osm -o home.town\n  pedal town import region.osm.pbf --around 51.4615,-0.0787 --radius 800",
		RunE: does(g, func(command *cobra.Command, args []string) (_ clinic.TownInfo, err error) {
			if o.Map = args[0]; o.Map == "" {
				return clinic.TownInfo{}, misusef("the map's name is empty")
			}
			if o.Traffic, err = trafficOf(traffic); err != nil {
				return clinic.TownInfo{}, err
			}
			if command.Flags().Changed("around") {
				if o.Part, err = circleOf(around, radius); err != nil {
					return clinic.TownInfo{}, err
				}
			} else if command.Flags().Changed("radius") {
				return clinic.TownInfo{}, misusef("--radius needs --around LAT,LON")
			}
			return clinic.ImportTown(command.Context(), o)
		}),
	}
	flags := command.Flags()
	flags.StringVarP(&o.Output, "output", "o", "", "the .town `file` to write (default: the map's name, in this folder)")
	flags.StringVar(&around, "around", "", "cut out the neighbourhood of `LAT,LON`")
	flags.Float64Var(&radius, "radius", defaultRadius, "the neighbourhood's radius in `metres`")
	flags.BoolVar(&o.Prepare, "prepare", false, "also store the table of the fastest grid search, which is slow to make")
	flags.StringVar(&traffic, "traffic", "", "the `side` that traffic keeps to, left or right (default: found from the place)")
	return command
}

func trafficOf(side string) (importer.Traffic, error) {
	traffic := importer.Traffic(strings.ToLower(side))
	if traffic != "" && traffic != importer.KeepLeft && traffic != importer.KeepRight {
		return "", misusef("--traffic must be left or right, not %q", side)
	}
	return traffic, nil
}

func circleOf(around string, radius float64) (*importer.Circle, error) {
	centre, err := town.ParseLatLon(around)
	if err != nil {
		return nil, misusef("--around: %w", err)
	}
	if !(radius >= importer.MinRadius && radius <= importer.MaxRadius) {
		return nil, misusef("--radius must be from %d to %d metres", importer.MinRadius, importer.MaxRadius)
	}
	return &importer.Circle{Centre: centre, Radius: radius}, nil
}

// townArgument is the optional TOWN; left out, it is the built-in town.
func townArgument(args []string) string { return strings.Join(args, "") }

func townInfoCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use: "info [TOWN]", Short: "List a town's places, counts and warnings", Args: cobra.MaximumNArgs(1),
		RunE: does(g, func(command *cobra.Command, args []string) (clinic.TownInfo, error) {
			return clinic.DescribeTown(command.Context(), townArgument(args))
		}),
	}
}

func townExportCommand(g *globals) *cobra.Command {
	var o clinic.ExportTownOptions
	command := &cobra.Command{
		Use: "export [TOWN] -o FILE", Short: "Write a town for other programs", Args: cobra.MaximumNArgs(1),
		RunE: does(g, func(command *cobra.Command, args []string) (clinic.TownInfo, error) {
			if o.Town = townArgument(args); o.Output == "" {
				return clinic.TownInfo{}, misusef("say where to write it, as in -o town.geojson")
			}
			o.Patient.Data = g.data
			return clinic.ExportTown(command.Context(), o)
		}),
	}
	command.Flags().StringVarP(&o.Output, "output", "o", "", "the `file` to write; its ending chooses the format: .geojson or .glb")
	command.Flags().StringVar(&o.Patient.Code, "patient", "", "include the landmarks of the patient with this `code`")
	return command
}
