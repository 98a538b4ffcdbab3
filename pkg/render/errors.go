package render

import (
	"fmt"
	"strings"

	"github.com/dais-platform/dais/pkg/conditions"
)

func newInvalidSpecErrorf(format string, args ...any) error {
	return conditions.NewStatusErrorf(conditions.InvalidSpec, format, args...)
}

// formatNames returns a comma-separated list of bounded length for an error message.
func formatNames(names []string) string {
	const maxNames = 40
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > maxNames:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNames], ", "), len(names)-maxNames)
	default:
		return strings.Join(names, ", ")
	}
}
