package image

import (
	"archive/tar"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// Layer is a list of files. They are owned by root, and missing parent directories are created.
type Layer []File

// File is one path of an image: a copy of Source, a symbolic link to Link, a directory if Path ends in a slash,
// or else a regular file with the content Data.
type File struct {
	Path string
	// Source is a file or a directory tree on the build host. Symbolic links inside a tree are preserved.
	Source string
	// KeepTimes copies the modification times of Source, against which Python checks its compiled files.
	// The digest then depends on them.
	KeepTimes bool
	Link      string
	Data      []byte
	// Mode holds Unix permission bits, such as 0o1777, for a directory or for Data. The default is 0o755 for a
	// directory and 0o644 for a file. A copy gets one of the two, so that the umask cannot change the digest.
	Mode int64
	// UID and GID own a directory.
	UID, GID int
}

const (
	modeRegular    = 0o644
	modeExecutable = 0o755
)

func (l Layer) buildLayer(uncompressed bool) (v1.Layer, error) {
	if uncompressed {
		return newUncompressedLayer(l)
	}
	return tarball.LayerFromOpener(l.openTar, tarball.WithMediaType(types.OCILayer))
}

// openTar streams the layer as a tar archive.
func (l Layer) openTar() (io.ReadCloser, error) {
	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(l.writeTar(writer)) }()
	return reader, nil
}

func (l Layer) writeTar(w io.Writer) error {
	archive := archiveWriter{tar: tar.NewWriter(w), writtenPaths: map[string]bool{".": true}}
	for _, file := range l {
		if err := archive.addFile(file); err != nil {
			return err
		}
	}
	return archive.tar.Close()
}

// archiveWriter writes a tar stream in which every entry follows its parent.
type archiveWriter struct {
	tar          *tar.Writer
	writtenPaths map[string]bool
}

func (a archiveWriter) addFile(file File) error {
	switch {
	case file.Source != "":
		return a.copyTree(file)
	case file.Link != "":
		return a.writeHeader(tar.Header{Name: file.Path, Typeflag: tar.TypeSymlink, Linkname: file.Link, Mode: modeExecutable})
	case strings.HasSuffix(file.Path, "/"):
		return a.writeHeader(tar.Header{
			Name: file.Path, Typeflag: tar.TypeDir, Mode: cmp.Or(file.Mode, modeExecutable), Uid: file.UID, Gid: file.GID,
		})
	}
	if err := a.writeHeader(tar.Header{Name: file.Path, Size: int64(len(file.Data)), Mode: cmp.Or(file.Mode, modeRegular)}); err != nil {
		return err
	}
	_, err := a.tar.Write(file.Data)
	return err
}

func (a archiveWriter) copyTree(tree File) error {
	root, err := filepath.EvalSymlinks(tree.Source)
	if err != nil {
		return err
	}
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		relativePath, err := filepath.Rel(root, name)
		if err != nil {
			return err
		}
		targetPath := path.Join(tree.Path, filepath.ToSlash(relativePath))
		switch entry.Type() {
		case fs.ModeDir:
			return a.addFile(File{Path: targetPath + "/"})
		case fs.ModeSymlink:
			link, err := os.Readlink(name)
			if err != nil {
				return err
			}
			return a.addFile(File{Path: targetPath, Link: link})
		default:
			return a.copyFile(targetPath, name, tree.KeepTimes)
		}
	})
}

func (a archiveWriter) copyFile(target, source string, keepTime bool) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	header := tar.Header{Name: target, Size: info.Size(), Mode: modeRegular}
	if info.Mode()&0o100 != 0 {
		header.Mode = modeExecutable
	}
	if keepTime {
		header.ModTime = info.ModTime().Truncate(time.Second)
	}
	if err := a.writeHeader(header); err != nil {
		return err
	}
	_, err = io.Copy(a.tar, file)
	return err
}

// writeHeader starts an entry, after writing any missing parent directories.
func (a archiveWriter) writeHeader(header tar.Header) error {
	header.Name = path.Clean("./" + header.Name)
	if header.Typeflag == tar.TypeDir && header.Mode == modeExecutable && a.writtenPaths[header.Name] {
		return nil
	}
	if err := a.addFile(File{Path: path.Dir(header.Name) + "/"}); err != nil {
		return err
	}
	a.writtenPaths[header.Name] = true
	return a.tar.WriteHeader(&header)
}
