package main

import (
	"strings"

	"github.com/spf13/cobra"

	"pedal/internal/clinic"
	"pedal/world/town"
	"pedal/world/town/importer"
)

func townCommand(g *globals) *cobra.Command {
	command := group("town", "Make a town from a map, and look at what it holds",
		townImportCommand(g), townFetchCommand(g), townKeepCommand(g),
		townInfoCommand(g),
		townExportCommand(g),
		townPictureCommand(g), townStripCommand(g),
	)
	command.AddCommand(libraryCommands(g, "town", clinic.Towns)...)
	return command
}

// defaultRadius is in metres: a few minutes' ride in every direction.
const defaultRadius = 1000

func townImportCommand(g *globals) *cobra.Command {
	o := clinic.ImportTownOptions{Radius: defaultRadius}
	var traffic string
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
			if o.Around == "" && (command.Flags().Changed("radius") || command.Flags().Changed("around")) {
				return clinic.TownInfo{}, misusef("say what to cut out, with --around LAT,LON or an address")
			}
			if _, err := town.ParseLatLon(o.Around); err != nil && town.IsLatLon(o.Around) {
				return clinic.TownInfo{}, misusef("--around: %w", err)
			}
			if o.Data = g.data; o.Keep != "" {
				o.Progress = steps(command)
			}
			return clinic.ImportTown(command.Context(), o)
		}),
	}
	flags := command.Flags()
	townOutputFlags(command, &o.TownOutput, "the map's name")
	flags.StringVar(&o.Around, "around", "", "cut out the neighbourhood of a `place`: LAT,LON, or an address or a name in the map")
	flags.Var(bounded{&o.Radius, importer.MinRadius, importer.MaxRadius}, "radius", "the neighbourhood's radius in `metres`")
	flags.BoolVar(&o.Prepare, "prepare", false, "store the table of the fastest grid search, as is always done for a large town")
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
