"""The commands. Only those that open the app import Textual."""
