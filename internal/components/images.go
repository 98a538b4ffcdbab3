package components

import (
	"fmt"

	"github.com/dais-platform/dais/pkg/render"
)

// RelatedImages maps RELATED_IMAGE_* variables to images.
type RelatedImages map[string]string

// ListRelatedImages returns every image that any variant of a built-in component references.
func ListRelatedImages() (RelatedImages, error) {
	components, err := Load("", nil)
	if err != nil {
		return nil, err
	}
	relatedImages := RelatedImages{}
	for _, component := range components {
		images, err := render.ListImages(component.Source)
		if err != nil {
			return nil, err
		}
		for _, image := range images {
			variable := render.GetRelatedImageVariable(image)
			if existingImage, exists := relatedImages[variable]; exists && existingImage != image {
				return nil, fmt.Errorf("variable %s would override both %s and %s", variable, existingImage, image)
			}
			relatedImages[variable] = image
		}
	}
	return relatedImages, nil
}
