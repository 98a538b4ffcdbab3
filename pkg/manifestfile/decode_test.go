package manifestfile_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/dais-platform/dais/pkg/manifestfile"
)

func TestDecodeReturnsEveryDocument(t *testing.T) {
	const stream = "a: 1\n---\n- 2\n"
	utf16, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(stream)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	for name, input := range map[string]string{
		"LF":                          stream,
		"CRLF":                        strings.ReplaceAll(stream, "\n", "\r\n"),
		"CR":                          strings.ReplaceAll(stream, "\n", "\r"),
		"BOM":                         "\ufeff" + stream,
		"UTF-16":                      utf16,
		"end markers":                 "a: 1\n...\n- 2\n...",
		"end marker with a comment":   "a: 1\n... # comment\n- 2\n",
		"directive after end marker":  "a: 1\n...\n%YAML 1.1\n--- [2]",
		"empty documents":             stream + "---\n---\n# comment\n--- null\n",
		"JSON stream":                 "{\"a\": 1.0}\n\n[2] null",
		"JSON stream with CR":         "{\"a\": 1}\r\r[2]",
		"JSON with YAML separators":   "{\"a\": 1}\n---\n[2]",
		"flow style that is not JSON": "{a: 1,}\n---\n[2]",
	} {
		t.Run(name, func(t *testing.T) {
			secondSource := "file:3"
			if strings.Contains(input, "%YAML") {
				secondSource = "file:4"
			}
			NewWithT(t).Expect(manifestfile.Decode("file", []byte(input))).To(Equal([]manifestfile.Document{
				{JSON: []byte(`{"a":1}`), Source: "file:1"}, {JSON: []byte(`[2]`), Source: secondSource},
			}))
		})
	}
}

func TestDecodeErrorsNameTheFileAndNoValue(t *testing.T) {
	var aliasBomb strings.Builder
	aliasBomb.WriteString("a0: &a0 {key: secret}\n")
	for i := range 40 {
		fmt.Fprintf(&aliasBomb, "a%d: &a%[1]d {<<: [*a%d, *a%[2]d]}\n", i+1, i)
	}
	for name, test := range map[string]struct{ input, expectedError string }{
		"truncated JSON stream":  {"{\"a\": 1}\n{\"b\": \"secret", "line 2: unexpected end of input"},
		"text after JSON":        {"{\"a\": 1}\nsecret", "line 2: invalid syntax"},
		"invalid later document": {"a: 1\n---\nb: [secret\n", "line"},
		"comment in JSON":        {"// secret\n{\n\t\"a\": 1\n}", "line 1 is a // comment"},
		"missing separator":      {"{a: 1}\n{b: secret}\n", "document start"},
		"duplicate JSON key":     {`{"a": "secret", "a": 2}`, `line 1: duplicate key "a"`},
		"equivalent keys":        {"yes: secret\n\"true\": 2", `line 2: "true" is already set on line 1`},
		"invalid UTF-8":          {"a: secret\xff", "UTF-8"},
		"UTF-16 without a BOM":   {"a\x00:\x00", "control characters"},
		"undefined alias":        {"a: *secret", "unknown anchor"},
		"mistagged scalar":       {"a: !!int secret", "line 1: the value is not a valid !!int"},
		"binary data":            {"a: !!binary /w==", "not valid UTF-8"},
		"infinity":               {"a: .inf", "JSON cannot express"},
		"list as a key":          {"[secret]: 1", "JSON cannot express a key"},
		"merge of a scalar":      {"<<: secret", "merge key"},
		"merge key bomb":         {aliasBomb.String(), "aliases expanded"},
		"merge key cycle":        {"a: &a {<<: *a}", "aliases expanded"},
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(manifestfile.Decode("file", []byte(test.input))).Error().To(MatchError(
				And(HavePrefix("file: "), ContainSubstring(test.expectedError), Not(ContainSubstring("secret")))))
		})
	}
}

func TestRejectAliases(t *testing.T) {
	g, input := NewWithT(t), []byte("a: &a 1\nb: *a")
	g.Expect(manifestfile.Decode("patch", input)).To(HaveLen(1))
	g.Expect(manifestfile.Decode("patch", input, manifestfile.RejectAliases)).Error().
		To(MatchError(HavePrefix("patch: line 2: YAML aliases are not allowed")))
}

func TestDecodeAsInvertsEncode(t *testing.T) {
	type record struct {
		Text string `json:"text"`
	}
	g, records := NewWithT(t), []*record{{"yes"}, {"a\n---\n...\nb\r\n"}}
	stream, err := manifestfile.Encode(records...)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(manifestfile.DecodeAs[record]("file", stream)).To(Equal(records))
	g.Expect(manifestfile.DecodeAs[record]("file", []byte("text: a\n---\ntext: [b]"))).Error().To(MatchError(HavePrefix("file:3: ")))
}
