package main

import (
	"io"
	"strings"
	"testing"
)

// pageText is the HTML of one of the console's pages.
func (c *runningConsole) pageText(address string) string {
	reply, err := client.Get(c.at(address))
	if err != nil {
		c.t.Fatal(err)
	}
	defer reply.Body.Close()
	text, _ := io.ReadAll(reply.Body)
	return string(text)
}

func TestABackupOfFormat1IsRestoredUnderAnOpenConsole(t *testing.T) {
	console := openConsole(t)
	c := clinicFiles{t: t, data: console.data}
	if strings.Contains(console.pageText("/patients"), "P02") {
		t.Fatal("the patient is there to begin with")
	}
	c.run("restore", releasedClinic(t).backup)
	if page := console.pageText("/patients"); !strings.Contains(page, "P02") {
		t.Errorf("the console shows %s", page)
	}
	reply, err := client.PostForm(console.at("/patients"), map[string][]string{"code": {"Q1"}})
	noError(t, err)
	reply.Body.Close()
	c.run("backup", c.file("after.db"))
	if c.codes() != releasedCodes+" Q1" {
		t.Errorf("the console's next change left %s", c.codes())
	}
}
