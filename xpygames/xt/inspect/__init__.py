"""Reports on a program's widgets and resources: -explain, -printresources and editres."""
