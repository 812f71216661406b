winnow_layer(model USES base)
