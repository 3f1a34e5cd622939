"""Files in which every value is text until its column proves to be something else."""
