raise RuntimeError("This cog cannot be loaded.")
