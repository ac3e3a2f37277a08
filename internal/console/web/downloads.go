package web

import (
	"crypto/rand"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"pedal/internal/datafolder"
)

// A file for the browser to save waits in a folder of its own until it is fetched.
const waitingPrefix = datafolder.WaitingPrefix

// Offer has write make a file in a new folder, and gives the address that saves it once.
func (s *Server) Offer(name string, write func(path string) error) (address string, err error) {
	id := rand.Text()
	folder := filepath.Join(s.Scratch, waitingPrefix+id)
	if err := os.Mkdir(folder, 0o700); err != nil {
		return "", err
	}
	if err := write(filepath.Join(folder, name)); err != nil {
		_ = os.RemoveAll(folder) // what stays goes with the scratch folder
		return "", err
	}
	return "/downloads/" + id + "/" + url.PathEscape(name), nil
}

func (s *Server) serveDownload(w http.ResponseWriter, r *http.Request) error {
	folder, name := filepath.Join(s.Scratch, waitingPrefix+PlainName(r.PathValue("id"))), r.PathValue("name")
	file, err := os.OpenInRoot(folder, name)
	if err != nil {
		return Refusal{Status: http.StatusNotFound, Message: "that file has been saved already: make it again"}
	}
	defer os.RemoveAll(folder)
	defer file.Close()
	return Download(w, name, func(w io.Writer) error {
		if _, err := io.Copy(w, file); err != nil {
			panic(http.ErrAbortHandler) // or half a backup would look whole
		}
		return nil
	})
}

// DropDownloads removes the files that nobody fetched, which may hold any patient.
func (s *Server) DropDownloads() {
	waiting, _ := os.ReadDir(s.Scratch)
	for _, entry := range waiting {
		if ours, _ := filepath.Match(waitingPrefix+"*", entry.Name()); ours {
			_ = os.RemoveAll(filepath.Join(s.Scratch, entry.Name())) // one that is being fetched goes as that ends
		}
	}
}
