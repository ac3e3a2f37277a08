package plain

import (
	"path"
	"regexp"
	"strings"
)

// absolutePath finds a path of Linux or Windows in prose. A folder's name may
// have up to four words, and so may a file's if it has an extension.
var absolutePath = regexp.MustCompile(func() string {
	const word = `[^\s/\\:;,"“”()]+`
	const name = word + `(?: ` + word + `){0,3}`
	return `(^|[\s("])((?:/|[A-Za-z]:[\\/]|\\\\)(?:` + name + `[/\\])*(?:` + name + `\.[a-z]{2,7}\b(?:` + word + `)?|` + word + `))`
}())

// ownFiles say what Pedal's files are, by their names or extensions.
var ownFiles = map[string]string{
	"records.db": "Pedal's folder", "settings.toml": "the settings", "audit.jsonl": "the log", "assist.model": "of steering assistance",
	".town": "the town “%”", ".streets": "the street changes of “%”", ".layout": "the layout “%”",
}

// WithoutPaths calls each file or folder in a text by its own name alone.
func WithoutPaths(text string) string {
	text = absolutePath.ReplaceAllStringFunc(text, func(found string) string {
		parts := absolutePath.FindStringSubmatch(found)
		before, whole := parts[1], strings.TrimSuffix(parts[2], ".")
		if strings.HasPrefix(whole, "/dev/") { // a serial port, as the list of bikes names it
			return found
		}
		return before + describe(whole[strings.LastIndexAny(whole, `/\`)+1:]) + parts[2][len(whole):]
	})
	return doubled.Replace(text)
}

func describe(name string) string {
	if words, known := ownFiles[name]; known {
		return words
	}
	if words, known := ownFiles[path.Ext(name)]; known {
		stem, _, _ := strings.Cut(name, ".")
		return strings.Replace(words, "%", stem, 1)
	}
	return "“" + name + "”"
}

// doubled mends a sentence that had already said what the file was.
var doubled = strings.NewReplacer("the layout the layout", "the layout", "the town the town", "the town", "records in Pedal's folder", "records")
