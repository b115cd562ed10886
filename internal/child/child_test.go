package child_test

import (
	"slices"
	"testing"

	"example.com/clew/internal/child"
)

func TestSplit(t *testing.T) {
	for command, want := range map[string][]string{
		"  python3   mouse.py ":           {"python3", "mouse.py"},
		`"C:\My Mice\souris é.exe" -x`:    {`C:\My Mice\souris é.exe`, "-x"},
		`a"b c"d 'e f' $HOME;ls`:          {"ab cd", "'e", "f'", "$HOME;ls"},
		`say "the """best""" mouse" "end`: {"say", `the "best" mouse`, "end"},
		" ":                               nil,
	} {
		if got := child.Split(command); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", command, got)
		}
	}
}
