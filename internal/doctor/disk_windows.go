package doctor

import "golang.org/x/sys/windows"

func freeBytes(folder string) (float64, error) {
	var free uint64
	name, err := windows.UTF16PtrFromString(folder)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return float64(free), err
}
