package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/distribution/reference"

	"github.com/dais-platform/dais/pkg/object"
)

// imageFields maps the path of each string that contains one of a source's extra images to its value before any override.
// An override of such a string sets an image that is not in a container's image field, and that no manifest declares.
type imageFields map[string]string

func findImageFields(objects []object.Object, extraImages []string) imageFields {
	fields := imageFields{}
	if len(extraImages) > 0 {
		visitStrings(objects, func(path, value string) {
			if slices.ContainsFunc(extraImages, func(image string) bool { return strings.Contains(value, image) }) {
				fields[path] = value
			}
		})
	}
	return fields
}

// listNewImages returns the image references that have been added to the fields since findImageFields.
func (f imageFields) listNewImages(objects []object.Object) (images []string) {
	if len(f) == 0 {
		return nil
	}
	visitStrings(objects, func(path, value string) {
		previousValue, isImageField := f[path]
		if !isImageField || value == previousValue {
			return
		}
		previousTokens := imageToken.FindAllString(previousValue, -1)
		for _, token := range imageToken.FindAllString(value, -1) {
			// Inside a longer text, only a path with a tag or digest distinguishes an image from a word or a host and port.
			named, err := reference.ParseNormalizedNamed(token)
			isImage := err == nil && (token == value || strings.Contains(token, "/") && !reference.IsNameOnly(named))
			if isImage && !slices.Contains(previousTokens, token) {
				images = append(images, token)
			}
		}
	})
	return images
}

// visitStrings calls visit with each string value of objects other than CRDs. In path, a list item's name replaces its
// index, which a patch may change.
func visitStrings(objects []object.Object, visit func(path, value string)) {
	var visitNode func(node any, path string)
	visitNode = func(node any, path string) {
		switch node := node.(type) {
		case string:
			visit(path, node)
		case []any:
			for i, item := range node {
				fields, _ := item.(object.Fields)
				visitNode(item, path+"/"+cmp.Or(object.Get[string](fields, "name"), getFlagName(item), fmt.Sprint(i)))
			}
		case object.Fields:
			for key, child := range node {
				visitNode(child, path+"/"+key)
			}
		}
	}
	for _, o := range objects {
		if o.GroupKind != object.CRD {
			visitNode(o.Content.Object, o.String())
		}
	}
}

// getFlagName returns the flag of an argument of the form --flag=value, and "" for any other item.
func getFlagName(item any) string {
	argument, _ := item.(string)
	if flag, _, hasValue := strings.Cut(argument, "="); hasValue && strings.HasPrefix(flag, "-") {
		return flag
	}
	return ""
}
