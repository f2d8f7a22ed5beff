"""Plain values made for one audience. They are all of `data` that rendering can reach."""
