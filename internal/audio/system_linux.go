package audio

import "github.com/ebitengine/purego"

// quietenSystem stops ALSA printing a page of complaints for each device that
// it lacks, by giving it a handler that does nothing with them.
func quietenSystem() {
	setHandler, _ := purego.Dlsym(purego.RTLD_DEFAULT, "snd_lib_error_set_handler")
	harmless, _ := purego.Dlsym(purego.RTLD_DEFAULT, "getpid")
	if setHandler != 0 && harmless != 0 {
		purego.SyscallN(setHandler, harmless)
	}
}

// defaultOutput has no ID to give: only Windows' runtimes name an output.
func defaultOutput() (id string, err error) { return "", nil }
