// Package names gives the values of an enumeration the names that users type.
package names

import (
	"fmt"
	"slices"
	"strings"
)

// A Table names the values 0, 1, 2... of T.
type Table[T ~uint8] struct {
	kind  string
	names []string
}

// Of returns a table; kind says in messages what the values are.
func Of[T ~uint8](kind string, names ...string) Table[T] { return Table[T]{kind, names} }

// Valid reports whether value has a name.
func (t Table[T]) Valid(value T) bool { return int(value) < len(t.names) }

// Name returns the name of value.
func (t Table[T]) Name(value T) string {
	if !t.Valid(value) {
		return fmt.Sprintf("%s %d", t.kind, uint8(value))
	}
	return t.names[value]
}

// Parse stores the value whose name is text, in any letter case.
func (t Table[T]) Parse(value *T, text []byte) error {
	i := slices.Index(t.names, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("no %s is called %q: choose from %s", t.kind, text, strings.Join(t.names, ", "))
	}
	*value = T(i)
	return nil
}
