package flatjson

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// Marshal joins the fields of values that each marshal to an object, or to null.
// No two of them may have a field of the same name.
func Marshal(values ...any) ([]byte, error) {
	var fields [][]byte
	for _, value := range values {
		var object bytes.Buffer
		encoder := json.NewEncoder(&object)
		encoder.SetEscapeHTML(false) // the caller's encoder escapes, if it is set to
		if err := encoder.Encode(value); err != nil {
			return nil, err
		}
		if text := bytes.TrimSpace(object.Bytes()); text[0] == '{' && len(text) > len("{}") {
			fields = append(fields, text[1:len(text)-1])
		}
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(fields, []byte(","))), nil
}
