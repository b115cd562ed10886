// Go's own tools accept functions without bodies only in a package that has assembly.
