"""Pictures that are drawn when the site is built: explorers' frames, stills and covers."""
