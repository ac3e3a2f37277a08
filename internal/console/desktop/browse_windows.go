package desktop

import "golang.org/x/sys/windows"

// Browse opens an address in the user's browser.
func Browse(address string) error {
	wide, err := windows.UTF16PtrFromString(address)
	if err != nil {
		return err
	}
	return windows.ShellExecute(0, nil, wide, nil, nil, windows.SW_SHOWNORMAL)
}
