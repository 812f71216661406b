winnow_layer(prove USES change LIBRARIES m)
