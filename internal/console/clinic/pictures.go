package clinic

import (
	"net/http"
	"os"
	"path/filepath"

	"pedal/internal/console/desktop"
	"pedal/internal/console/web"
)

// SendPicture answers with what a command draws. The command may keep its input in the folder.
func (c *Clinic) SendPicture(w http.ResponseWriter, r *http.Request, command func(folder string) ([]string, error)) error {
	folder, err := os.MkdirTemp(c.Scratch, "picture")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	args, err := command(folder)
	if err != nil {
		return err
	}
	path := filepath.Join(folder, "picture.jpg")
	if _, err := desktop.RunChild[struct{}](r.Context(), c.Program, nil, append(args, "--size=960x540", "--output="+path)...); err != nil {
		return err
	}
	picture, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return web.WriteJSON(w, http.StatusOK, picture) // in base 64, so that pictures and refusals come the same way
}
