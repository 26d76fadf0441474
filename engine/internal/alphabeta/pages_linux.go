package alphabeta

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages spares the search's random reads most of their page walks.
// It is only advice, so a refusal does not matter.
func preferHugePages[T any](items []T) {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), uintptr(len(items))*unsafe.Sizeof(items[0]))
	toPageStart := -uintptr(unsafe.Pointer(&memory[0])) % uintptr(os.Getpagesize())
	_ = unix.Madvise(memory[toPageStart:], unix.MADV_HUGEPAGE)
}
