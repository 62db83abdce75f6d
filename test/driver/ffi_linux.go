package driver

import "github.com/ebitengine/purego"

func openLibrary(name string) library {
	h, err := purego.Dlopen(name, purego.RTLD_NOW)
	if err != nil {
		missing(name)
	}
	return library(h)
}

func (l library) invoke(name string, args []uintptr) uintptr {
	result, _, _ := purego.SyscallN(must(purego.Dlsym(uintptr(l), name)), args...)
	return result
}
