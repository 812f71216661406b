# What the daemon and its clients must agree on. It uses no layer but base.
winnow_layer(wire USES base)
