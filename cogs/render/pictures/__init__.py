"""Pictures. They hold no names, so one small font is enough, and their own dark ground."""
