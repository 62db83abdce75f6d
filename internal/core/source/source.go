// Package source turns a file, as people save or paste it, into a module.
package source

import (
	"ll2spv/internal/core/asm"
	"ll2spv/internal/core/ir"
)

// Read returns a module, with any faults in its Log, and the text that its positions refer to.
func Read(data []byte) (text string, m *ir.Module) {
	text = string(data)
	return text, asm.Parse(text)
}

// MaxSize bounds an input, in bytes.
const MaxSize = 256 << 20
