"""Pictures as SVG, and the page that holds them."""
