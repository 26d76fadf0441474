//go:build !linux

package alphabeta

func preferHugePages([][4]uint64) {}
