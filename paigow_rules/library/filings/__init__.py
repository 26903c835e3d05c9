"""A filing for a regulator: what it rests on, what is worked out for it, its zip, and checking one."""
