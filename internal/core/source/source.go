// Package source turns a file, as people save or paste it, into a module.
package source

import (
	"ll2spv/internal/core/asm"
	"ll2spv/internal/core/ir"
	"ll2spv/internal/core/verify"
)

// Read returns a module, with any faults in its Log, and the text that its positions refer to.
func Read(data []byte) (text string, m *ir.Module) {
	text = string(data)
	if m = asm.Parse(text); !m.Log.Failed() {
		verify.Module(m)
	}
	return text, m
}

// MaxSize bounds an input, in bytes.
const MaxSize = 256 << 20
