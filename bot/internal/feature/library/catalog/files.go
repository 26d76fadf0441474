package catalog

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// A File is one that the operator has asked for.
type File struct {
	path string
	// name is the path from the folder that was asked for, with that folder.
	name string
	Size int64
}

// ListFiles returns the files at some paths and in the folders under them,
// without what a desktop or a version control system leaves there.
func ListFiles(ctx context.Context, paths []string) (files []File, err error) {
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, File{root, filepath.Base(root), info.Size()})
			continue
		}
		// The trailing separator makes WalkDir follow a root that is a link.
		err = filepath.WalkDir(root+string(filepath.Separator), func(at string, found fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			inside, err := filepath.Rel(root, at)
			switch clutter := inside != "." && isClutter(found.Name()); {
			case clutter && found.IsDir():
				return fs.SkipDir
			case clutter || err != nil:
				return err
			}
			file := File{path: at, name: path.Join(filepath.Base(root), filepath.ToSlash(inside))}
			// A broken link is listed, to be refused by name.
			if info, _ := os.Stat(at); info == nil {
				files = append(files, file)
			} else if file.Size = info.Size(); info.Mode().IsRegular() {
				files = append(files, file)
			}
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// DecodeName returns a file's name as text. Each part of it that is not UTF-8 is
// read in the named encoding, or else as GBK.
func DecodeName(name, encoding string) string {
	legacy, err := htmlindex.Get(encoding)
	if err != nil {
		legacy = simplifiedchinese.GB18030
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if !utf8.ValidString(part) {
			// A decoder replaces what it cannot read, and does not fail.
			parts[i], _ = legacy.NewDecoder().String(part)
		}
	}
	return strings.Join(parts, "/")
}

func isClutter(name string) bool {
	name = strings.ToLower(name)
	return name[0] == '.' || name == "__macosx" || name == "thumbs.db" || name == "desktop.ini"
}

// ReadFiles loads files. It reads them on another goroutine, from which it tells
// progress how many of their bytes it has read so far.
func (l *Loader) ReadFiles(ctx context.Context, files []File, progress func(bytes int64)) error {
	const readAhead = 32
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	readings := make(chan reading, readAhead)
	go func() {
		defer close(readings)
		var done int64
		for i := 0; i < len(files) && ctx.Err() == nil; i++ {
			l.readFile(ctx, files[i], readings, func(bytes int64) { progress(done + bytes) })
			done += files[i].Size
		}
	}()
	return l.load(ctx, func(yield func(reading) bool) {
		for r := range readings {
			if ctx.Err() == nil && !yield(r) {
				stop()
			}
		}
	})
}

func (l *Loader) readFile(ctx context.Context, f File, readings chan<- reading, progress func(bytes int64)) {
	f.name = DecodeName(f.name, l.Options.Encoding)
	opened, err := os.Open(f.path)
	if err != nil {
		readings <- reading{file: f.name, err: err}
		return
	}
	defer opened.Close()
	var read int64
	watched := watchedFile{opened, func(n int) {
		read += int64(n)
		progress(min(read, f.Size))
	}}
	for r := range l.readings(f.name, watched) {
		if readings <- r; ctx.Err() != nil {
			return
		}
	}
}

// A watchedFile counts what is read. An archive is read with ReadAt.
type watchedFile struct {
	*os.File
	count func(bytes int)
}

func (w watchedFile) Read(p []byte) (int, error) {
	n, err := w.File.Read(p)
	w.count(n)
	return n, err
}

func (w watchedFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := w.File.ReadAt(p, offset)
	w.count(n)
	return n, err
}
