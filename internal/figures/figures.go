package figures

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"pedal/assets/figure"
	"pedal/assets/gltf"
	"pedal/behaviour/anim"
	"pedal/internal/datafolder"
	"pedal/internal/view"
	"pedal/internal/words"
)

// A user's figure is one glTF 2.0 file in the data folder: NAME.character.glb, or
// NAME.clip.glb with one animation and no meshes.
const (
	CharacterKind = "character"
	ClipKind      = "clip"

	mostFigures = 32 // of each kind
)

var (
	figureName   = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_-]*$`)
	notInName    = regexp.MustCompile(`[^\pL\pM\pN_-]+`)
	windowsNames = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// isSafeName reports whether a name may be part of a file's name on every system.
// The pattern does not count the letters, since such a pattern takes milliseconds to compile at every start.
func isSafeName(name string) bool {
	const longest = 60
	return figureName.MatchString(name) && utf8.RuneCountInString(name) <= longest
}

// Figure is a character or a clip that a user has added.
type Figure struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	Path string
}

// storedFigures lists a folder of figures, by name.
func storedFigures(folder string) ([]Figure, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the added figures: %w; name your own data folder with --data", err)
	}
	figures := []Figure{}
	for _, entry := range entries {
		for _, kind := range []string{CharacterKind, ClipKind} {
			if name, ok := strings.CutSuffix(entry.Name(), "."+kind+".glb"); ok && isSafeName(name) {
				figures = append(figures, Figure{name, kind, filepath.Join(folder, entry.Name())})
			}
		}
	}
	return figures, nil
}

// In lists the figures that have been added to a data folder.
func In(data string) ([]Figure, error) {
	folder, err := datafolder.Figures.Folder(data)
	if err != nil {
		return nil, err
	}
	return storedFigures(folder)
}

// Find looks a figure up by name, ignoring case.
func Find(figures []Figure, name string) (Figure, bool) {
	i := slices.IndexFunc(figures, func(f Figure) bool { return strings.EqualFold(f.Name, norm.NFC.String(name)) })
	if i < 0 {
		return Figure{}, false
	}
	return figures[i], true
}

// ClipNames gives each of a model's animations a name; one that has none goes by its number.
func ClipNames(model *gltf.Model) (names []string) {
	for i, animation := range model.Animations {
		names = append(names, cmp.Or(words.OneLine(animation.Name), strconv.Itoa(i+1)))
	}
	return names
}

// FindClip is nil if a model has no such animation.
func FindClip(model *gltf.Model, name string) *gltf.Animation {
	names := ClipNames(model)
	i := slices.Index(names, name)
	if i < 0 {
		i = slices.IndexFunc(names, func(own string) bool { return strings.EqualFold(own, name) })
	}
	if number, err := strconv.Atoi(name); i < 0 && err == nil {
		i = number - 1
	}
	if i < 0 || i >= len(names) {
		return nil
	}
	return &model.Animations[i]
}

// Retargeted fits one of a model's clips to the standard skeleton.
func Retargeted(model *gltf.Model, name string) (*anim.Clip, error) {
	animation := FindClip(model, name)
	if len(model.Animations) == 0 {
		return nil, errors.New("it has no clips; export it with its animations")
	} else if animation == nil {
		return nil, fmt.Errorf("it has no clip %q; choose from %s", name, strings.Join(ClipNames(model), ", "))
	}
	humanoid, err := figure.Match(model)
	if err != nil {
		return nil, err
	}
	return anim.Retarget(humanoid, animation)
}

// AddOptions name a rigged model to keep.
type AddOptions struct {
	Data, Path string
	Name       string // empty for the file's, or the clip's
	Clip       string // keep this clip of the model, and not its character
}

// Added is what was kept.
type Added struct {
	Figure
	Triangles []int             `json:"triangles,omitempty"` // at each level of detail
	Duration  float64           `json:"duration_s,omitempty"`
	Bones     map[string]string `json:"bones"` // the model's, by the joint that each was matched with
	Clips     []string          `json:"clips,omitempty"`
}

// WriteText prints it for people.
func (f Added) WriteText(w io.Writer) {
	if f.Kind == ClipKind {
		fmt.Fprintf(w, "Added the clip %s (%.1f s). Some people will play it while they stand idle.\nSee it: pedal figure play %[1]s\n", f.Name, f.Duration)
		return
	}
	fmt.Fprintf(w, "Added the character %s (%s matched, %d triangles), who will stand in for some adults.\nSee them: pedal figure play walk sit --character %[1]s\n",
		f.Name, words.Counted(len(f.Bones), "bone"), f.Triangles[0])
	if len(f.Clips) > 0 {
		fmt.Fprintf(w, "The file's %s will not play in rides unless added with --clip.\n", words.Counted(len(f.Clips), "clip"))
	}
}

// Add keeps a copy of a character, or of one clip, for every scene to use.
func Add(o AddOptions) (Added, error) {
	model, err := gltf.Open(o.Path)
	if err != nil {
		return Added{}, err
	}
	added, err := checkFigure(model, o)
	if err != nil {
		return Added{}, fmt.Errorf("cannot add %s: %w", o.Path, err)
	}
	added.Name = norm.NFC.String(cmp.Or(o.Name, strings.Trim(notInName.ReplaceAllString(added.Name, "-"), "-_")))
	unlock, err := datafolder.Figures.Lock(o.Data)
	if err != nil {
		return Added{}, err
	}
	defer unlock()
	figures, err := In(o.Data)
	_, taken := Find(figures, added.Name)
	switch {
	case err != nil:
		return Added{}, err
	case !isSafeName(added.Name) || windowsNames.MatchString(added.Name):
		return Added{}, fmt.Errorf("%q cannot name a figure; give --name up to 60 letters, digits and hyphens", added.Name)
	case taken || FindAct(added.Name) != nil:
		return Added{}, fmt.Errorf("there is already a character or a clip called %s; choose another --name", added.Name)
	case len(slices.DeleteFunc(figures, func(f Figure) bool { return f.Kind != added.Kind })) >= mostFigures:
		return Added{}, fmt.Errorf("there are already %d %ss, which is the limit; remove one", mostFigures, added.Kind)
	}
	return added, datafolder.Figures.Write(o.Data, added.Name+"."+added.Kind+".glb", model.WriteGLB)
}

// checkFigure checks that a model will play, and strips it to what is kept.
func checkFigure(model *gltf.Model, o AddOptions) (added Added, err error) {
	added.Name = strings.TrimSuffix(filepath.Base(o.Path), filepath.Ext(o.Path))
	if o.Clip == "" && len(model.Meshes) == 0 && len(model.Animations) > 0 { // A clip "without skin", as Mixamo calls it.
		o.Clip = "1"
		if len(model.Animations) > 1 {
			return added, fmt.Errorf("it has clips and no character; choose one with --clip, from %s", strings.Join(ClipNames(model), ", "))
		}
	}
	if o.Clip == "" {
		character, err := figure.NewCharacter(model)
		if err != nil {
			return added, err
		}
		added.Kind, added.Clips = CharacterKind, ClipNames(model)
		for _, level := range character.Details {
			added.Triangles = append(added.Triangles, len(level.Indices)/3)
		}
	} else {
		clip, err := Retargeted(model, o.Clip)
		if err != nil {
			return added, err
		}
		animation := *FindClip(model, o.Clip)
		added.Kind, added.Duration = ClipKind, clip.Seconds()
		if len(model.Animations) > 1 {
			added.Name = cmp.Or(animation.Name, added.Name)
		}
		model.Animations, model.Meshes, model.Materials, model.Images = []gltf.Animation{animation}, nil, nil, nil
		for i := range model.Nodes {
			if node := &model.Nodes[i]; node.Mesh != gltf.None { // Without its mesh it might pass for a bone.
				node.Name, node.Mesh, node.Skin = "", gltf.None, gltf.None
			}
		}
	}
	humanoid, err := figure.Match(model)
	if err != nil {
		return added, err
	}
	added.Bones = map[string]string{}
	for joint, node := range humanoid.Nodes {
		if node != gltf.None {
			added.Bones[figure.Standard[joint].Name] = model.Nodes[node].Name
		}
	}
	return added, nil
}

// Listing is all that can be played.
type Listing struct {
	Added   []Figure `json:"added"`
	BuiltIn []string `json:"built_in_clips"`
}

// WriteText prints it for people.
func (f Listing) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Built-in clips: %s\n", strings.Join(f.BuiltIn, ", "))
	if len(f.Added) == 0 {
		fmt.Fprintln(w, "Nothing has been added. Add a rigged .glb or .gltf file with: pedal figure add FILE")
	}
	for _, added := range f.Added {
		fmt.Fprintf(w, "%-9s  %s\n", added.Kind, added.Name)
	}
}

// List names the built-in clips, and what has been added.
func List(data string) (Listing, error) {
	added, err := In(data)
	return Listing{added, ActNames()}, err
}

// Removed is what is gone.
type Removed struct{ Figure }

// WriteText prints it for people.
func (f Removed) WriteText(w io.Writer) { fmt.Fprintf(w, "Removed the %s %s.\n", f.Kind, f.Name) }

// Remove deletes Pedal's copy of a character or a clip.
func Remove(data, name string) (Removed, error) {
	figures, err := In(data)
	if err != nil {
		return Removed{}, err
	}
	found, ok := Find(figures, name)
	if !ok {
		return Removed{}, fmt.Errorf("no character or clip called %q has been added; see pedal figure list", name)
	}
	return Removed{found}, os.Remove(found.Path)
}

// Cast reads a data folder's characters and clips. A file that no longer reads is
// left out with a warning, since it is no reason to cancel a patient's session.
func Cast(data string, warn func(string)) (cast view.Cast) {
	figures, err := In(data)
	if err != nil {
		warn(err.Error())
	}
	for _, f := range figures {
		if err := f.join(&cast); err != nil {
			warn(fmt.Sprintf("the %s %s is left out (%v); remove it with: pedal figure remove %[2]s", f.Kind, f.Name, err))
		}
	}
	return cast
}

func (f Figure) join(cast *view.Cast) error {
	model, err := gltf.Open(f.Path)
	if err != nil {
		return err
	}
	if f.Kind == ClipKind {
		clip, err := Retargeted(model, "1")
		if err == nil {
			cast.Habits = append(cast.Habits, clip)
		}
		return err
	}
	character, err := figure.NewCharacter(model)
	if err == nil {
		cast.Characters = append(cast.Characters, character)
	}
	return err
}
