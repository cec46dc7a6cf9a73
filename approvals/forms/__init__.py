"""What people type, turned into what services take."""
