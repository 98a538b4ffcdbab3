package cli

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// textStyle is an ANSI SGR parameter.
type textStyle int

const (
	styleNone   textStyle = 0
	styleBold   textStyle = 1
	styleRed    textStyle = 31
	styleGreen  textStyle = 32
	styleYellow textStyle = 33
)

// textStyler adds ANSI escape sequences to text. The zero value adds none.
type textStyler struct{ enabled bool }

// newTextStyler enables styles if writer is a terminal, unless NO_COLOR is set or TERM is "dumb".
func newTextStyler(writer io.Writer) textStyler {
	file, isFile := writer.(*os.File)
	isTerminal := isFile && term.IsTerminal(int(file.Fd()))
	return textStyler{enabled: isTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func (s textStyler) applyStyle(style textStyle, text string) string {
	if !s.enabled || style == styleNone {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", style, text)
}
