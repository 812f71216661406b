package shop;

import java.util.ArrayList;
import java.util.List;

/** What a customer is about to buy. Prices are in cents. */
public class Cart {
  private final List<Integer> prices = new ArrayList<>();

  public Cart add(int price) {
    prices.add(price);
    return this;
  }

  public int size() {
    return prices.size();
  }

  public int subtotal() {
    int s = 0;
    for (int price : prices) {
      s += price;
    }
    return s;
  }

  public int total() {
    return subtotal() + Shipping.cost(subtotal());
  }
}
