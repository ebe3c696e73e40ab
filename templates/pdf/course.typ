// A course puts its own rules in its copy of this file.
