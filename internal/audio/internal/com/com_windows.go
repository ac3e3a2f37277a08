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

// Object is a COM interface. Its memory belongs to Windows, not to Go.
type Object struct{ vtable *[64]uintptr }

// Method is a slot in an interface's vtable, counting inherited methods.
type Method struct {
	Slot int
	Name string
}

// GUID parses a constant written in braces, and panics on a bad one.
func GUID(text string) *windows.GUID {
	id, err := windows.GUIDFromString(text)
	if err != nil {
		panic("com: not a GUID: " + text)
	}
	return &id
}

// Do runs work on a thread on which COM is initialised.
func Do(work func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		const alreadyInitialised = syscall.Errno(windows.S_FALSE)
		if err := windows.CoInitializeEx(0, windows.COINIT_MULTITHREADED); err != nil && err != alreadyInitialised {
			done <- fmt.Errorf("CoInitializeEx: %w", err)
			return
		}
		defer windows.CoUninitialize()
		done <- work()
	}()
	return <-done
}

// New makes an object of a class, and returns its interface iid.
func New(class, iid *windows.GUID) (object *Object, err error) {
	result, _, _ := coCreateInstance.Call(uintptr(unsafe.Pointer(class)), 0, windows.CLSCTX_INPROC_SERVER,
		uintptr(unsafe.Pointer(iid)), uintptr(unsafe.Pointer(&object)))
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
	result, _, _ := syscall.SyscallN(o.vtable[method.Slot], append([]uintptr{o.Address()}, args...)...)
	return check(method.Name, result)
}

// Address is the object's pointer, for passing to Call.
func (o *Object) Address() uintptr { return uintptr(unsafe.Pointer(o)) }

// Release calls IUnknown.Release.
func (o *Object) Release() { syscall.SyscallN(o.vtable[2], o.Address()) }

func check(name string, result uintptr) error {
	if int32(result) < 0 {
		return fmt.Errorf("%s: error 0x%08X", name, uint32(result))
	}
	return nil
}
