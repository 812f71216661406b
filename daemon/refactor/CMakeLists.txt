winnow_layer(refactor USES source change LIBRARIES m)
