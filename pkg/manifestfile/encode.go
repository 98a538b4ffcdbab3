package manifestfile

import (
	"fmt"

	"sigs.k8s.io/yaml"
)

// Encode returns a YAML stream with one document per value, each preceded by "---". It honors JSON struct tags.
func Encode[T any](values ...T) ([]byte, error) {
	var stream []byte
	for i, value := range values {
		document, err := yaml.Marshal(value)
		if err != nil {
			return nil, fmt.Errorf("encoding document %d as YAML: %w", i+1, err)
		}
		stream = fmt.Appendf(stream, "---\n%s", document)
	}
	return stream, nil
}
