"""The console. A view reads through selectors, writes through services and renders a template."""
