"""The desktop around a program: window manager, monitors, settings and selections."""
