//go:build !linux

package alphabeta

func preferHugePages[T any]([]T) {}
