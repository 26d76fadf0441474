//go:build !amd64

package alphabeta

func prefetch(*uint64, *uint16) {}
