"""From events to actions: translation tables, accelerators, the keyboard and hovering."""
