"""Embeds, buttons, forms and pictures. A view renders what it is given and looks nothing up."""
