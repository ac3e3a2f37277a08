package com

import (
	"fmt"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	ole32                 = windows.NewLazySystemDLL("ole32.dll")
	coCreateInstance      = ole32.NewProc("CoCreateInstance")
	createStreamOnHGlobal = ole32.NewProc("CreateStreamOnHGlobal")
)

// Object is an interface pointer. It lies in Windows' memory.
type Object struct{ methods *[64]uintptr }

// Method is a slot in an interface's table, counting those that it inherits.
type Method struct {
	Slot int
	Name string
}

// GUID reads a constant written in braces.
func GUID(text string) *windows.GUID {
	id, err := windows.GUIDFromString(text)
	if err != nil {
		panic("com: not a GUID: " + text)
	}
	return &id
}

// Do runs work on a thread that is ready for COM.
func Do(work func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		const already = syscall.Errno(windows.S_FALSE)
		if err := windows.CoInitializeEx(0, windows.COINIT_MULTITHREADED); err != nil && err != already {
			done <- fmt.Errorf("CoInitializeEx: %w", err)
			return
		}
		defer windows.CoUninitialize()
		done <- work()
	}()
	return <-done
}

// New makes an object of a class.
func New(class, as *windows.GUID) (object *Object, err error) {
	result, _, _ := coCreateInstance.Call(uintptr(unsafe.Pointer(class)), 0, windows.CLSCTX_INPROC_SERVER,
		uintptr(unsafe.Pointer(as)), uintptr(unsafe.Pointer(&object)))
	return object, check(coCreateInstance.Name, result)
}

// NewStream makes an IStream in memory.
func NewStream() (stream *Object, err error) {
	const freeOnRelease = 1
	result, _, _ := createStreamOnHGlobal.Call(0, freeOnRelease, uintptr(unsafe.Pointer(&stream)))
	return stream, check(createStreamOnHGlobal.Name, result)
}

// Call calls a method that returns an HRESULT.
//
//go:uintptrescapes
func (o *Object) Call(method Method, args ...uintptr) error {
	result, _, _ := syscall.SyscallN(o.methods[method.Slot], append([]uintptr{o.Address()}, args...)...)
	return check(method.Name, result)
}

// Address is the object as an argument.
func (o *Object) Address() uintptr { return uintptr(unsafe.Pointer(o)) }

func (o *Object) Release() { syscall.SyscallN(o.methods[2], o.Address()) }

func check(name string, result uintptr) error {
	if int32(result) < 0 {
		return fmt.Errorf("%s: error 0x%08X", name, uint32(result))
	}
	return nil
}
