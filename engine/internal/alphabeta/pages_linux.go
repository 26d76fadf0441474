package alphabeta

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages spares the table's random reads most of their page walks.
// It is only advice, so a refusal does not matter.
func preferHugePages(buckets [][4]uint64) {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&buckets[0])), uintptr(len(buckets))*unsafe.Sizeof(buckets[0]))
	toPageStart := -uintptr(unsafe.Pointer(&memory[0])) % uintptr(os.Getpagesize())
	_ = unix.Madvise(memory[toPageStart:], unix.MADV_HUGEPAGE)
}
