# Only compiled code calls this module: see its .pxd file.
