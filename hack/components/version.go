package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/dais-platform/dais/pkg/render"
)

// versionField matches the version in component.yaml or in the table on the component's documentation page.
var versionField = regexp.MustCompile(`(?m)^(version: |\| Version \| )\S+`)

// versionUpdater sets a release's version and image tag in files that are not generated. It edits text, because kustomize
// cannot update images in flags, JSON configuration or documentation.
type versionUpdater struct {
	version string
	images  []string
	tag     string
}

func (u versionUpdater) updateText(text []byte) []byte {
	for _, image := range u.images {
		taggedImage := regexp.MustCompile(regexp.QuoteMeta(image) + `:\w[\w.-]*\b`)
		text = taggedImage.ReplaceAllFunc(text, func(match []byte) []byte {
			if bytes.HasSuffix(match, []byte(render.GPUSuffix)) {
				return []byte(image + ":" + u.tag + render.GPUSuffix)
			}
			return []byte(image + ":" + u.tag)
		})
	}
	return versionField.ReplaceAll(text, []byte("${1}"+u.version))
}

// updateFiles applies updateText to every file at or below rootPaths, except generated files.
func (u versionUpdater) updateFiles(rootPaths ...string) error {
	updateFile := func(filePath string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == crdDirectory || entry.Name() == generatedDirectory:
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		text, err := os.ReadFile(filePath)
		if err != nil {
			return err
		}
		if updatedText := u.updateText(text); !bytes.Equal(updatedText, text) {
			return writeFile(filePath, updatedText)
		}
		return nil
	}
	for _, rootPath := range rootPaths {
		if err := filepath.WalkDir(rootPath, updateFile); err != nil {
			return err
		}
	}
	return nil
}
