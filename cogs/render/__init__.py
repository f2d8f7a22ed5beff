"""Embeds, buttons, forms and pictures. Each renders the report that it is given."""
