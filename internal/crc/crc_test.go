package crc

import "testing"

func TestOnlyWholeDataPasses(t *testing.T) {
	data := Append([]byte("123456789"))
	if body, whole := Cut(data); string(data[9:]) != "\x26\x39\xf4\xcb" || string(body) != "123456789" || !whole {
		t.Errorf("%q gave %q, %v", data, body, whole)
	}
	for n := range data {
		if _, whole := Cut(data[:n]); whole {
			t.Errorf("its first %d bytes pass", n)
		}
	}
}
